<!-- In the format that Groot2 edits. It nibbles and hops about, and runs from any player who comes close. -->
<root BTCPP_format="4" main_tree_to_execute="Hare">
  <BehaviorTree ID="Hare">
    <Fallback>
      <Sequence name="startled" _skipIf="!self.sees_enemy &amp;&amp; !self.in_combat">
        <ForceSuccess>
          <engage/>
        </ForceSuccess>
        <SubTree ID="run_away" distance="6"/>
      </Sequence>
      <Sequence name="nibbling" _while="!self.sees_enemy &amp;&amp; !self.in_combat">
        <Sleep msec="3000"/>
        <wander radius="5"/>
      </Sequence>
    </Fallback>
  </BehaviorTree>
</root>
